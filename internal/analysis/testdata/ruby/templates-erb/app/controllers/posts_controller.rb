class PostsController < ApplicationController
  def index
    @term = params[:q]
    @title = "Posts"
  end
end
