// Streamlit marks the theme on the app alone. Menus and dialogs are drawn outside it, so the page takes the mark too.
{
  const app = document.querySelector(".stApp");
  const copy = () => (document.documentElement.style.colorScheme = getComputedStyle(app).colorScheme);
  window.themeWatcher?.disconnect();
  window.themeWatcher = new MutationObserver(copy);
  window.themeWatcher.observe(app, { attributeFilter: ["class"] });
  copy();
}
