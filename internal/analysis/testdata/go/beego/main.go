package main

import (
	"github.com/beego/beego/v2/client/orm"
	"github.com/beego/beego/v2/server/web"
)

type Base struct{ web.Controller }

type Users struct{ Base }

func (c *Users) Search() {
	o := orm.NewOrm()
	o.Raw("SELECT * FROM users WHERE name = '" + c.GetString("name") + "'") // want sql-injection
	o.Raw("SELECT * FROM users WHERE name = ?", c.GetString("name"))
	c.Redirect(c.Ctx.Input.Query("next"), 302) // want open-redirect
}
