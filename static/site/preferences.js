const DEFAULTS = { fourColours: false, bigBlinds: false, autoDeal: false, hud: false, shortcuts: true };
const KEY = "pokerweb.preferences";

export const preferences = { ...DEFAULTS, ...JSON.parse(localStorage.getItem(KEY)) };

function apply() {
  document.documentElement.classList.toggle("four-colours", preferences.fourColours);
  document.documentElement.classList.toggle("no-shortcuts", !preferences.shortcuts);
}

for (const box of document.querySelectorAll("[data-preference]")) {
  box.checked = preferences[box.dataset.preference];
  box.addEventListener("change", () => {
    preferences[box.dataset.preference] = box.checked;
    localStorage.setItem(KEY, JSON.stringify(preferences));
    apply();
    document.dispatchEvent(new Event("preferences"));
  });
}
apply();
