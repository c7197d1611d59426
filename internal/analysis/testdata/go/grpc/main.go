package main

import (
	"context"
	pb "example.com/shop/gen/files"
	"fmt"
	"google.golang.org/grpc"
	"os"
)

type server struct {
	pb.UnimplementedFilesServer
}

func (s *server) Read(ctx context.Context, request *pb.ReadRequest) (*pb.ReadReply, error) { // route RPC Read
	os.ReadFile(request.GetPath()) // want path-traversal
	os.ReadFile(fmt.Sprintf("part-%d", request.Part))
	s.trim("cache")
	return &pb.ReadReply{}, nil
}

func (s *server) Start(folder string) error { return os.RemoveAll(folder) }

func (s *server) trim(folder string) { os.RemoveAll(folder) }

type older struct{}

func (o *older) Remove(ctx context.Context, request *pb.RemoveRequest) (*pb.Empty, error) { // route RPC Remove
	return nil, os.Remove(request.Path) // want path-traversal
}

func main() {
	s := grpc.NewServer()
	pb.RegisterFilesServer(s, &server{})
	pb.RegisterTrashServer(s, &older{})
}
