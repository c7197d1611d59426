import { Body, Controller, Get, Param, ParseEnumPipe, ParseIntPipe, ParseUUIDPipe, Post, Query, StreamableFile, UploadedFiles } from "@nestjs/common";
import { InjectModel } from "@nestjs/mongoose";
import { InjectRepository } from "@nestjs/typeorm";
import { IsIn, IsInt, IsString, IsUUID, Matches } from "class-validator";
import { createReadStream, writeFileSync } from "fs";
import { Model } from "mongoose";
import { Repository } from "typeorm";

class SearchDto {
  @IsString() name: string;
  @IsIn(["ASC", "DESC"]) order: string;
  @IsUUID() owner: string;
  @Matches(/^\w+$/) column: string;
  @IsInt() limit: number;
}

@Controller("pipes")
export class PipesController {
  constructor(@InjectRepository(Object) private readonly rows: Repository<object>, @InjectModel("User") private readonly users: Model<object>) {}

  @Get("uuid/:id")
  byUuid(@Param("id", ParseUUIDPipe) id: string, @Query("kind", new ParseEnumPipe(["a"])) kind: string, @Query("n", new ParseIntPipe()) n) {
    return this.rows.query(`SELECT * FROM t WHERE id = '${id}' AND kind = '${kind}' LIMIT ${n}`);
  }

  @Post("search")
  search(@Body() dto: SearchDto) {
    this.rows.query(`SELECT * FROM t WHERE owner = '${dto.owner}' ORDER BY ${dto.column} ${dto.order} LIMIT ${dto.limit}`);
    this.users.findOne({ name: dto.name });
    return this.rows.query(`SELECT * FROM t WHERE name = '${dto.name}'`); // want sql-injection
  }

  @Post("login")
  login(@Body() body: any) {
    return this.users.findOne({ name: body.name }); // want nosql-injection
  }

  @Get("file")
  file(@Query("name") name: string) {
    return new StreamableFile(createReadStream(`files/${name}`)); // want path-traversal
  }

  @Post("many")
  many(@UploadedFiles() files: Express.Multer.File[]) {
    for (const file of files) writeFileSync(`files/${file.originalname}`, file.buffer); // want path-traversal
  }
}
