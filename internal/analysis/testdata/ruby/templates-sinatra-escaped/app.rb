require "sinatra"

set :erb, escape_html: true

get "/hello" do
  erb :hello, locals: { name: params[:name] }
end
