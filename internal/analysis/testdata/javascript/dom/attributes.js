const wanted = new URLSearchParams(location.search).get("tab");
const button = document.querySelector("button");
button.setAttribute("onclick", "show('" + wanted + "')"); // want xss
button.setAttribute("title", wanted);
if ($.inArray(wanted, ["news", "sport"]) !== -1) {
  button.innerHTML = wanted;
}
