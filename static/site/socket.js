const HEARTBEAT_MS = 5000;
const LONGEST_RETRY_MS = 3000;

// A socket that comes back by itself. The server sends a snapshot on every connection.
export function connect(path, { onMessage, onStatus = () => {} }) {
  let socket, heartbeat, retry, delay = 250;

  function open() {
    socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}${path}`);
    listen();
    socket.onmessage = (event) => {
      const message = JSON.parse(event.data);
      listen();
      if (message.type !== "error") delay = 250; // or a refused socket would never back off
      onStatus(true);
      onMessage(message);
    };
    socket.onclose = reopen;
  }

  // A push can be lost, and a connection can die without closing, as when a phone changes network.
  function listen() {
    clearTimeout(heartbeat);
    heartbeat = setTimeout(() => {
      send({ type: "sync" });
      heartbeat = setTimeout(reopen, HEARTBEAT_MS);
    }, HEARTBEAT_MS);
  }

  function close() {
    clearTimeout(heartbeat);
    clearTimeout(retry);
    socket.onclose = socket.onmessage = null;
    socket.close();
  }

  function reopen() {
    close();
    onStatus(false);
    retry = setTimeout(open, delay);
    delay = Math.min(2 * delay, LONGEST_RETRY_MS);
  }

  function send(message) {
    const deliver = () => socket.send(JSON.stringify(message));
    if (socket.readyState === WebSocket.CONNECTING) socket.addEventListener("open", deliver);
    else if (socket.readyState === WebSocket.OPEN) deliver();
    else return false;
    return true;
  }

  open();
  return { send, close };
}
