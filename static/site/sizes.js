// Pages may not hold inline styles, so a template writes data-size="12" and its CSS reads --size.
function size(root) {
  for (const each of [root, ...root.querySelectorAll("[data-size]")]) {
    if (each.dataset.size) each.style.setProperty("--size", each.dataset.size);
  }
}

size(document.body);
new MutationObserver((changes) => {
  for (const { addedNodes } of changes) for (const node of addedNodes) if (node instanceof Element) size(node);
}).observe(document.body, { childList: true, subtree: true });
