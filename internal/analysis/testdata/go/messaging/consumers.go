package shop

import (
	"context"
	"net/http"
	"os"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
	gql "github.com/graphql-go/graphql"
	"github.com/nats-io/nats.go"
	amqp "github.com/rabbitmq/amqp091-go"
	"github.com/segmentio/kafka-go"
)

func socket(w http.ResponseWriter, r *http.Request) {
	c, _ := websocket.Accept(w, r, nil)
	_, name, _ := c.Read(r.Context())
	os.Remove(string(name)) // want path-traversal
	var m struct{ Path string }
	wsjson.Read(r.Context(), c, &m)
	os.Remove(m.Path) // want path-traversal
}

func resolve(p gql.ResolveParams) (any, error) {
	return os.ReadFile(p.Args["path"].(string)) // want path-traversal
}

func consume(ctx context.Context, reader *kafka.Reader, nc *nats.Conn, ch *amqp.Channel) {
	m, _ := reader.ReadMessage(ctx)
	os.Remove(m.Topic)
	os.Remove(string(m.Value)) // want path-traversal/medium
	nc.Subscribe("jobs", func(m *nats.Msg) {
		os.Remove(string(m.Data)) // want path-traversal/medium
	})
	deliveries, _ := ch.Consume("jobs", "", true, false, false, false, nil)
	for d := range deliveries {
		os.Remove(string(d.Body)) // want path-traversal/medium
	}
}
