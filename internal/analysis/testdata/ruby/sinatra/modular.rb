class Shop < Sinatra::Base
  set :session_secret, "a-secret-in-the-source" # want hard-coded-key

  get "/leave" do # route GET /leave
    redirect to("/items/#{params[:id]}") if params[:id]
    redirect params[:to] # want open-redirect
  end

  get "/file" do
    halt 400 unless params[:name] =~ /\A\w+\z/
    send_file "/srv/#{params[:name]}"
  end

  get "/log" do
    tail params[:log]
  end

  def tail(log)
    File.read("/var/log/#{log}") # want path-traversal
  end
end
