library: Java messaging
language: java

types:
  jakarta.jms.Message: "{javax,jakarta}.jms.{,Text,Map,Object}Message"

injected: [org.springframework.kafka.support.Acknowledgment, com.rabbitmq.client.Channel, "{javax,jakarta}.jms.Session"]

# The sender may be another of the project's own services, so a message is a weak source.
sources:
  - {annotation: "org.springframework.messaging.handler.annotation.{Payload,Header,Headers}", weak: true}
  - weak: true
    at:
      - "jakarta.jms.Message.get{Text,String,StringProperty,Body,Object}"
      - "org.apache.kafka.clients.consumer.ConsumerRecord.{key,value,headers}"
      - "{org.springframework.amqp.core.Message,com.rabbitmq.client.Delivery,org.apache.rocketmq.common.message.MessageExt}.getBody"
      - "org.eclipse.paho.{client.mqttv3,mqttv5.common}.MqttMessage.getPayload"
      - "com.amazonaws.services.lambda.runtime.events.{SQSEvent.SQSMessage.getBody,SNSEvent.SNS.getMessage}"

entries:
  - role: callback
    weak: true
    rest: text
    annotation:
      - "org.springframework.{kafka.annotation.Kafka,amqp.rabbit.annotation.Rabbit}{Listener,Handler}"
      - "{org.springframework.jms.annotation.Jms,org.springframework.pulsar.annotation.Pulsar,io.awspring.cloud.sqs.annotation.Sqs}Listener"
      - org.eclipse.microprofile.reactive.messaging.Incoming
  - {extends: org.apache.rocketmq.spring.core.RocketMQListener, methods: onMessage, role: callback, weak: true, rest: text}
