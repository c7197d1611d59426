package shop;

import jakarta.jms.*;
import java.sql.Statement;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.springframework.messaging.handler.annotation.Payload;

class Listeners implements MessageListener {
    Statement db;

    public void onMessage(Message message) {
        db.execute("delete from job where id = '" + message.getJMSMessageID() + "'");
        db.execute("delete from job where name = '" + ((TextMessage) message).getText() + "'"); // want sql-injection/medium
    }

    void record(ConsumerRecord<String, String> record) throws Exception {
        db.execute("update progress set at = " + record.offset());
        Runtime.getRuntime().exec("convert " + record.value()); // want command-injection/medium
    }

    @org.springframework.kafka.annotation.KafkaListener(topics = "jobs")
    void listen(String name, long count) throws Exception {
        db.execute("delete from job limit " + count);
        db.execute("delete from job where name = '" + name + "'"); // want sql-injection/medium
    }

    void payload(@Payload String name) throws Exception {
        db.execute("delete from job where name = '" + name + "'"); // want sql-injection/medium
    }
}
