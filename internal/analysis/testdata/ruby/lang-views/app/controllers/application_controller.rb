class ApplicationController < ActionController::Base
  helper_method :banner, :version

  private

  def banner = cookies[:banner]

  def version = "1.4"
end
