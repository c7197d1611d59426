class FoldersController < ActionController::Base
  def show
    system("ls #{session[:folder]}") # want command-injection/medium
    system("ls #{session[:theme]}")
  end

  def update
    session[:folder] = params[:folder]
    session[:theme] = "dark"
  end
end
