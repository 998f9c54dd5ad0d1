// Puts the page in place, in the language that the server would have chosen. It runs before app.js.
const pages = JSON.parse(document.getElementById("pages").textContent);
const wanted = [new URLSearchParams(location.search).get("lang"), ...navigator.languages];
const language = wanted.map((it) => it?.slice(0, 2)).find((it) => Object.hasOwn(pages, it)) ?? "en";
const page = new DOMParser().parseFromString(pages[language], "text/html");

document.documentElement.lang = language;
document.head.append(...page.head.querySelectorAll("script[type='application/json']"));
document.body.replaceWith(page.body);
