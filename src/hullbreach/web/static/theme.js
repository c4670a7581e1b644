// The theme is each browser's own choice: dark for the TV, light for a phone in the sun.
(() => {
  const root = document.documentElement;
  const apply = (theme) => {
    root.dataset.theme = theme;
    window.Quasar?.Dark.set(theme === "dark");
  };
  apply(localStorage.getItem("hullbreach-theme") === "light" ? "light" : "dark");
  addEventListener("load", () => apply(root.dataset.theme));
  addEventListener("click", (event) => {
    if (!event.target.closest?.(".theme-toggle")) return;
    apply(root.dataset.theme === "dark" ? "light" : "dark");
    localStorage.setItem("hullbreach-theme", root.dataset.theme);
  });
})();
