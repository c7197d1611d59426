require "sinatra"

helpers do
  def lookup(host)
    `host #{host}` # want command-injection
  end
end

get "/hello/:name" do |name| # route GET /hello/:name
  "<h1>Hello #{name}</h1>" # want xss
end

get "/safe" do
  "<h1>Hello #{Rack::Utils.escape_html(params[:name])}</h1>"
end

post "/lookup" do # route POST /lookup
  @host = params["host"]
  lookup @host
  erb :result, locals: { host: @host }
end

get "/preview" do
  erb "<p>#{params[:text]}</p>" # want template-injection
end
