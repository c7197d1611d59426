class NotesController < ActionController::Base
  def index
    Arel.sql(ActiveRecord::Base.sanitize_sql_for_order(params[:a])) # want sql-injection
    Arel.sql(ActiveRecord::Base.sanitize_sql_for_order([Arel.sql("field(id, ?)"), params[:b]]))
    redirect_to url_for(params[:e]) # want open-redirect
    redirect_to url_for(action: "index", q: params[:f])
    redirect_to url_for(Note.find(params[:id]))
    simple_format(params[:c])
    simple_format(params[:d], {}, sanitize: false) # want xss
  end
end
