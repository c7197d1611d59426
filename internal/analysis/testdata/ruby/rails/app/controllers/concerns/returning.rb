module Returning
  extend ActiveSupport::Concern

  included do
    before_action :remember, only: :go
  end

  def remember
    @back = params[:back]
  end
end
