class Api < Grape::API
  params do
    requires :id, type: Integer
    requires :name, type: String
  end
  get "/logs" do
    File.read("logs/#{declared(params)[:name]}") # want path-traversal
  end
end

class Site < Roda
  route do |r|
    r.get "files" do
      File.read(r.params["name"]) # want path-traversal
    end
    r.get "go" do
      r.redirect r.params["to"] # want open-redirect
    end
  end
end

class Show < Hanami::Action
  def handle(request, response)
    response.redirect_to request.params[:to] # want open-redirect
  end
end
