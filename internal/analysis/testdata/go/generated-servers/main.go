package main

import (
	"context"
	"example.com/shop/gen/api"
	"example.com/shop/gen/operations"
	"os"
)

type reports struct{}

func (r *reports) GetReport(ctx context.Context, request api.GetReportRequestObject) (api.GetReportResponseObject, error) {
	os.Open(request.Params.Name) // want path-traversal
	return nil, nil
}

func configure(server *operations.ShopAPI) {
	api.NewStrictHandler(&reports{}, nil)
	server.GetFileHandler = operations.GetFileHandlerFunc(func(params operations.GetFileParams) any {
		os.Open(*params.Path) // want path-traversal
		return nil
	})
}
