import { exec } from "child_process";
import { readFileSync } from "fs";
import { Elysia } from "elysia";
import type { HttpContext } from "@adonisjs/core/http";
import db from "@adonisjs/lucid/services/db";
import { Get, Query, Route } from "tsoa";
import { get, param } from "@loopback/rest";
import type { APIRoute } from "astro";
import formidable from "formidable";

new Elysia()
  .get("/file", ({ query }) => readFileSync(query.name)) // want path-traversal
  .post("/go", ({ body, redirect }) => exec(body.command)); // want command-injection

export class PostsController {
  async index({ request, response }: HttpContext) {
    await db.rawQuery("select * from posts where tag = ?", [request.input("tag")]);
    await db.rawQuery(`select * from posts order by ${request.input("sort")}`); // want sql-injection
    response.download("files/" + request.qs().name); // want path-traversal
    return response.redirect(request.input("next")); // want open-redirect
  }
}

@Route("logs")
export class LogsController {
  @Get("{name}")
  read(@Query() name: string, @Query() lines: number) {
    exec("tail -n " + lines);
    return readFileSync("logs/" + name); // want path-traversal
  }

  @get("/ping")
  ping(@param.query.string("host") host: string) {
    exec("ping " + host); // want command-injection
  }
}

export function upload(req, res) {
  formidable({}).parse(req, (err, fields, files) => {
    exec("tag " + fields.title); // want command-injection
    readFileSync(files.picture.filepath);
  });
}
