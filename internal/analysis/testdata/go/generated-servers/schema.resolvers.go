package main

import (
	"context"
	"os"

	"example.com/shop/graph/model"
)

type queryResolver struct{}

func (r *queryResolver) Note(ctx context.Context, name string) (*model.Note, error) {
	os.Open(name) // want path-traversal
	return nil, nil
}

func (r *queryResolver) Text(ctx context.Context, obj *model.Note) (string, error) {
	os.Open(obj.Path)
	return "", nil
}
