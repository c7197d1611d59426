package main

import (
	"github.com/gofiber/fiber/v2"
	"net/http"
)

func main() {
	app := fiber.New()
	api := app.Group("/api", auth)
	api.Post("/hooks", hook)
	app.Get("/hello", hello)
}

func auth(c *fiber.Ctx) error { return c.Next() }

func hook(c *fiber.Ctx) error { // route POST /api/hooks auth
	var body struct{ URL string }
	if err := c.BodyParser(&body); err != nil {
		return err
	}
	http.Get(body.URL)                               // want ssrf
	return c.SendFile("./public/" + c.Query("file")) // want path-traversal
}

func hello(c *fiber.Ctx) error { // route GET /hello
	c.SendString(c.Query("name"))
	c.Set("Content-Type", "text/html")
	return c.SendString(c.Query("name")) // want xss
}
