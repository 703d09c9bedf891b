import { byId } from "../../site/dom.js";

// The dialog that gives out the table's link.
export class Invitation {
  constructor() {
    const link = byId("link"), copy = byId("copy");
    for (const id of ["invite", "invite-more"]) {
      byId(id).onclick = () => {
        copy.textContent = "Copy";
        byId("invitation").showModal();
        link.select();
      };
    }
    copy.onclick = async () => {
      link.select();
      // A site on plain HTTP, as on a home network, is given no clipboard.
      const isCopied = await (navigator.clipboard?.writeText(link.value).then(() => true, () => false) ?? document.execCommand("copy"));
      copy.textContent = isCopied ? "Copied" : "Copy";
    };
    byId("only-local").hidden = !["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
  }

  show({ invitation }) {
    byId("invite").hidden = !invitation;
    const address = invitation ? location.origin + invitation : "";
    if (byId("link").value === address) return;
    byId("link").value = address;
    byId("copy").textContent = "Copy";
  }
}
