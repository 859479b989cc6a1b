// Release 0.2.0 put the settings in a file's name, as in train.italian.foster.it.html. They now go in the query.
(() => {
  const [page, ...parts] = location.pathname.split("/").pop().split(".").slice(0, -1);
  const query = new URLSearchParams(location.search);
  const kinds = { italian: "pack", foster: "rules", terziglio: "rules", it: "lang" };
  const settings = parts.filter((part) => kinds[part]);
  for (const part of settings) if (!query.has(kinds[part])) query.set(kinds[part], part);
  if (settings.length) location.replace(`${page}.html?${query}`);
})();
