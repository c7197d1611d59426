class ReadNote < MCP::Tool
  def self.call(name:, server_context:) # route TOOL
    File.read("/srv/notes/#{name}") # want path-traversal
  end
end
