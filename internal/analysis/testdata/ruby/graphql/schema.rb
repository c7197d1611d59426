class QueryType < GraphQL::Schema::Object
  field :note, String

  def note(name:)
    File.read("/srv/notes/#{name}") # want path-traversal
  end
end

class Ping < GraphQL::Schema::Mutation
  def resolve(host:) # route RPC
    system "ping #{host}" # want command-injection
  end
end
