class Assets
  def call(env)
    name = env["PATH_INFO"].split("/assets/")[1]
    return [200, {}, [contents(name)]] if name

    request = Rack::Request.new(env)
    response = Rack::Response.new
    response.write "<p>#{request.params["name"]}</p>" # want xss
    response.redirect request.params["next"] # want open-redirect
    File.read(env["rack.tempdir"])
    response.finish
  end

  private

  def contents(name)
    File.read("/srv/assets/#{name}") # want path-traversal
  end
end
