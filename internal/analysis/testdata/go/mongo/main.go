package main

import (
	"encoding/json"
	"go.mongodb.org/mongo-driver/bson"
	"go.mongodb.org/mongo-driver/mongo"
	"net/http"
)

var users *mongo.Collection

func find(w http.ResponseWriter, r *http.Request) {
	ctx := r.Context()
	var filter map[string]any
	json.NewDecoder(r.Body).Decode(&filter)
	users.Find(ctx, filter)                                                         // want nosql-injection
	users.FindOne(ctx, bson.M{"name": filter["name"]})                              // want nosql-injection
	users.Find(ctx, bson.M{"$where": "this.name == '" + r.FormValue("name") + "'"}) // want nosql-injection

	var login struct{ Name string }
	json.NewDecoder(r.Body).Decode(&login)
	users.FindOne(ctx, bson.M{"name": login.Name})
	users.FindOne(ctx, bson.D{{"name", r.FormValue("name")}})
}
