// Keeps the players' view live. It only listens.
addEventListener("DOMContentLoaded", () => {
  const phone = matchMedia("(max-width: 640px)");
  const lost = document.querySelector(".link-lost");
  let socket;
  const connect = () => {
    socket = new WebSocket(`ws://${location.host}${location.pathname}/live${phone.matches ? "?narrow" : ""}`);
    socket.onmessage = (message) => {
      document.querySelector("main").innerHTML = message.data;
      lost.hidden = true;
    };
    socket.onclose = () => {
      lost.hidden = false;
      setTimeout(connect, 1000);
    };
  };
  const reconnect = () => {
    if (socket.readyState !== WebSocket.OPEN) return;
    socket.onclose = socket.onmessage = null;
    socket.close();
    connect();
  };
  phone.addEventListener("change", reconnect);
  // A phone that has slept may hold a socket that is dead without knowing it.
  document.addEventListener("visibilitychange", () => document.hidden || reconnect());
  connect();
});
