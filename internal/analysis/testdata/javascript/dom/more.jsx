import { useSearchParams } from "react-router-dom";

window.onmessage = (event) => {
  document.body.innerHTML = event.data.html; // want xss
};
const params = new URLSearchParams(window.location.search);
window.location = params.get("next"); // want open-redirect
setTimeout("show('" + params.get("tab") + "')", 10); // want code-injection
$("#" + params.get("tab")).show();
$.getScript(params.get("plugin")); // want code-injection

const script = document.createElement("script");
script.src = params.get("plugin"); // want xss
const versioned = document.createElement("script");
versioned.src = "/app.js?v=" + params.get("v");
const picture = document.createElement("img");
picture.src = params.get("picture");

const xhr = new XMLHttpRequest();
xhr.onload = function () {
  document.body.innerHTML = xhr.responseText; // want xss
};
xhr.open("GET", params.get("page"));
xhr.send();

const own = new XMLHttpRequest();
own.open("GET", "/fragments?id=" + params.get("id"));
own.onload = () => (document.body.innerHTML = own.responseText);

export function Page() {
  const [search] = useSearchParams();
  return <div dangerouslySetInnerHTML={{ __html: search.get("bio") }} />; // want xss
}
