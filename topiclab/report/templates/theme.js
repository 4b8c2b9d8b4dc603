// In the dashboard a frame follows the page's theme. In a report it cannot see its page.
function pageIsDark() {
  try {
    return getComputedStyle(parent.document.querySelector(".stApp")).colorScheme === "dark";
  } catch {
    return false;
  }
}
const DARK = pageIsDark();
document.documentElement.classList.toggle("dark", DARK);
setInterval(() => pageIsDark() === DARK || location.reload(), 1000);
const PAPER = DARK ? getComputedStyle(parent.document.querySelector(".stApp")).backgroundColor : "#fff";
document.documentElement.style.setProperty("--paper", PAPER);
