import { ApolloServer } from "@apollo/server";
import { initTRPC } from "@trpc/server";
import type { APIGatewayProxyEvent } from "aws-lambda";
import { exec } from "child_process";

const t = initTRPC.create();
export const ping = t.procedure.input(String).query(({ input, ctx }) => {
  exec("ping " + input); // want command-injection
  exec("ping " + ctx.gateway);
});

export async function handler(event: APIGatewayProxyEvent) {
  exec("ping " + event.pathParameters.host); // want command-injection
}

new ApolloServer({ csrfPrevention: false }); // want csrf-protection-off
new ApolloServer({ csrfPrevention: true });

const Notes = new Mongo.Collection("notes");
Meteor.methods({
  open: (id) => Notes.findOne({ _id: id }), // want nosql-injection
  openChecked(id) {
    check(id, String);
    return Notes.findOne({ _id: id });
  },
});
