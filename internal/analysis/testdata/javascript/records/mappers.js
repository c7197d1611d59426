const Koa = require("koa");
const fastify = require("fastify")();
const { PrismaClient } = require("@prisma/client");
const { getRepository } = require("typeorm");

const prisma = new PrismaClient();

fastify.put("/me", async (request, reply) => {
  try {
    await prisma.member.upsert({ where: { id: 1 }, create: {}, update: request.body }); // want mass-assignment
    await prisma.member.upsert({ where: { id: 1 }, create: {}, update: { city: request.body.city } });
    await getRepository("member").update(1, request.body); // want mass-assignment
  } catch (error) {
    reply.send({ trace: error.stack }); // want data-exposure
  }
});

new Koa().use(async (ctx, next) => {
  try {
    await next();
  } catch (error) {
    ctx.body = { message: "failed" };
    ctx.body = { trace: error.stack }; // want data-exposure
  }
});
