import { Body, Controller, Get, Param, ParseIntPipe, Post, Query, Res } from "@nestjs/common";
import { OrdersService } from "./orders.service";

@Controller("/orders")
export class OrdersController {
  constructor(private readonly orders: OrdersService) {}

  @Get("search")
  search(@Query("q") q: string) { // route GET /orders/search
    return this.orders.search(q);
  }

  @Get(":id")
  one(@Param("id", ParseIntPipe) id: number) {
    return this.orders.byId(id);
  }

  @Post("notify")
  notify(@Body() body: { url: string }, @Res() res) {
    res.redirect(body.url); // want open-redirect
    return this.orders.notify(body.url);
  }
}
