import { HttpService } from "@nestjs/axios";
import { Injectable } from "@nestjs/common";
import { DataSource } from "typeorm";

@Injectable()
export class OrdersService {
  constructor(private readonly db: DataSource, private readonly http: HttpService) {}

  search(q: string) {
    return this.db.query(`SELECT * FROM orders WHERE note LIKE '%${q}%'`); // want sql-injection
  }

  byId(id: number) {
    return this.db.query(`SELECT * FROM orders WHERE id = ${id}`);
  }

  notify(url: string) {
    return this.http.post(url, {}); // want ssrf
  }
}
