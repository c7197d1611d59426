require "sinatra"

get "/hello" do
  @name = params[:name]
  erb :hello, locals: { note: params[:note] }
end
