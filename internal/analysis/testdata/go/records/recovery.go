package main

import (
	"runtime/debug"

	"github.com/gin-gonic/gin"
)

func recovered(c *gin.Context) {
	c.JSON(500, gin.H{"error": "something went wrong"})
	c.JSON(500, gin.H{"trace": string(debug.Stack())}) // want data-exposure
}
