// Which place of a hull picture is under the pointer.
window.hullbreach = window.hullbreach || {};

// Returns a place such as "engines/3", or "" if the event was not on one.
window.hullbreach.placeAt = (event) => {
  const found = event.target.closest?.("[data-grid], [data-place]");
  if (!found) return "";
  if (found.dataset.place) return found.dataset.place;

  // Regions have no elements of their own, so count squares from the corner of their grid.
  const { grid, first, count, each, columns, rows } = found.dataset;
  const box = found.getBoundingClientRect();
  const along = (offset, length, squares) => Math.max(0, Math.min(squares - 1, Math.floor((offset / length) * squares)));
  const column = along(event.clientX - box.left, box.width, Number(columns));
  const row = along(event.clientY - box.top, box.height, Number(rows));
  const before = (row * Number(columns) + column) * Number(each);
  return before < Number(count) ? `${grid}/${Number(first) + before}` : "";
};
