library: messaging
language: go
imports:
  kafka: [github.com/segmentio/kafka-go, github.com/confluentinc/confluent-kafka-go/kafka]
  sarama: [github.com/IBM/sarama, github.com/Shopify/sarama]
  nats: [github.com/nats-io/nats.go]
  amqp: [github.com/rabbitmq/amqp091-go, github.com/streadway/amqp]
  mqtt: [github.com/eclipse/paho.mqtt.golang]
  socket: [github.com/coder/websocket, nhooyr.io/websocket]
  wsjson: [github.com/coder/websocket/wsjson, nhooyr.io/websocket/wsjson]
  graphql: [github.com/graphql-go/graphql]
types:
  kafka.Message: ["kafka.{,New}{Reader,Consumer}.{Read,Fetch}Message"]
  sarama.ConsumerMessage: ["sarama.{ConsumerGroupClaim,PartitionConsumer}.Messages"]
  amqp.Delivery: ["amqp.Channel.Consume{,WithContext}"]
sources:
  # The sender may be another of the project's own services.
  - {at: ["{kafka.Message,sarama.ConsumerMessage}.{Key,Value}", nats.Msg.Data, amqp.Delivery.Body, mqtt.Message.Payload], weak: true}
  - {at: "socket.{Accept,Conn}.{Read,Reader}", weak: true}
  - {call: wsjson.Read, fills: arg2, holds: data, weak: true}
  - {at: graphql.ResolveParams.Args}
flows:
  - {call: "socket.{Accept,Conn}.{Read,Reader}", from: return, to: return.1}
