class ApplicationController < ActionController::Base
  before_action :require_login
  before_action { @theme = cookies[:theme] }

  private

  def require_login
    redirect_to login_path(from: params[:from]) unless session[:user_id]
  end
end
