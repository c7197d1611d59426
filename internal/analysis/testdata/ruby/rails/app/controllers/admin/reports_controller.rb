class Admin::ReportsController < ApplicationController
  before_action :check_name, only: [:show]
  before_action :set_path, except: :index

  def index # route GET /admin/reports require_login,before_action
    send_file @path
  end

  def show # route GET /admin/reports/:id require_login,before_action,check_name,set_path
    send_file @path
  end

  def download # route GET /admin/reports/:id/download
    send_file @path # want path-traversal
  end

  def update # route PATCH,PUT /admin/reports/:id
    system "touch #{report_params[:name]}" # want command-injection
  end

  def purge; end # route POST /admin/reports/purge

  private

  def check_name
    head :bad_request unless %w[sales stock].include?(params[:name])
  end

  def set_path
    @path = "/srv/reports/#{params[:name]}"
  end

  def report_params
    params.require(:report).permit(:name)
  end
end
