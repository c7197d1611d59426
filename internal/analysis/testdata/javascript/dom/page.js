const query = new URLSearchParams(window.location.search);
const title = document.getElementById("title");

title.innerHTML = query.get("title"); // want xss
title.textContent = query.get("title");
$("#title").html(decodeURIComponent(location.hash.slice(1))); // want xss
$("#title").text(query.get("title"));
fetch(query.get("feed"));
window.addEventListener("message", (event) => {
  title.insertAdjacentHTML("beforeend", event.data); // want xss
});
location.href = query.get("next"); // want open-redirect
location.href = "/search?q=" + query.get("q");
location.href = location.href + "#top";
location.assign(new URL(location.href).searchParams.get("next")); // want open-redirect
