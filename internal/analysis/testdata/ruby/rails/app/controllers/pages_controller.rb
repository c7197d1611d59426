class PagesController < ApplicationController
  include Returning
  skip_before_action :require_login, only: :go

  def home # route GET / require_login,before_action
    render inline: "<p>#{params[:name]}</p>" # want template-injection
    render html: "<p>#{params[:name]}</p>"
    render html: "<p>#{params[:name]}</p>".html_safe # want xss
    render html: "<p>#{ERB::Util.h(params[:name])}</p>".html_safe
    render file: "themes/#{@theme}" # want path-traversal
    render json: params
    cookies[:seen] = { value: "1", httponly: false } # want insecure-cookie
    helpers.capture { link_to "Back", params[:back] } # want xss
    render params[:page] # want path-traversal
    params[:type].classify.constantize # want code-injection
    redirect_to @back
  end

  def go # route GET /go before_action,remember
    respond_to do |format|
      format.html { redirect_to @back } # want open-redirect
    end
    redirect_to "/search?q=#{params[:q]}"
    redirect_to params[:to], allow_other_host: false
    redirect_to action: :home, id: params[:id]
    redirect_to Page.new(params.require(:page).permit(:title))
    redirect_to request.headers["Referer"]
    redirect_to request.headers["X-Next"] # want open-redirect
    redirect_to page_path(params[:id])
  end
end
