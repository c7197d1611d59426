class JobsController < ApplicationController
  def create
    ConvertJob.set(wait: 5).perform_later(params[:name], "10x10")
    PackWorker.perform_async(params[:folder])
    LateWorker.perform_in(60, params[:url])
  end
end
