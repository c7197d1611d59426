server = TCPServer.new(1)
client = server.accept
Marshal.load(client.read) # want unsafe-deserialization

Bunny.new.create_channel.queue("jobs").subscribe do |_delivery, _properties, body|
  system("render #{body}") # want command-injection
end

class Pages < WEBrick::HTTPServlet::AbstractServlet
  def do_GET(incoming, outgoing)
    outgoing.body = File.read(incoming.query["name"]) # want path-traversal
  end
end

def handler(event:, context:)
  system("resize #{event['queryStringParameters']['file']}") # want command-injection
end
