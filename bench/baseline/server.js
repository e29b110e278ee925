// The least that a dice room can be: it rolls, stores nothing, checks nobody and tells the room.
import { randomInt, randomUUID } from "node:crypto";
import { createServer } from "node:http";
import { Server } from "socket.io";

const http = createServer();
const lastSeq = new Map();

new Server(http, { transports: ["websocket"] }).on("connection", (socket) => {
  const { room } = socket.handshake.query;
  socket.join(room);
  socket.on("roll", ({ label }, reply) => {
    const seq = (lastSeq.get(room) ?? 0) + 1;
    lastSeq.set(room, seq);
    const face = randomInt(1, 21);
    const entry = { id: randomUUID(), seq, label, total: face + 5, breakdown: `${face} + 5 = ${face + 5}` };
    socket.nsp.to(room).emit("entry", entry);
    reply(entry);
  });
});

http.listen(0, "127.0.0.1", () => console.log(`http://127.0.0.1:${http.address().port}`));
