class OrdersController < ApplicationController
  def index
    Customer.find(params[:id]).orders.where(open: true).titled(params[:title]).bound(params[:title])
    Order.totals(params[:column])
    Order.noted(params[:note])
  end

  def fragments
    q = params[:q]
    Order.where("title LIKE '%#{q}%'") # want sql-injection
    Order.where.not("title = '#{q}'") # want sql-injection
    Order.where(["title = '#{q}' AND id = ?", 1]) # want sql-injection
    Order.find_by(params[:order]) # want sql-injection
    Order.joins("JOIN #{q}") # want sql-injection
    Order.group(q).count # want sql-injection
    Order.select(q) # want sql-injection
    Order.order("#{q} DESC") # want sql-injection
    Order.update_all("title = '#{q}'") # want sql-injection
    Order.order(Arel.sql(q)) # want sql-injection
    current_user.invoices.where("title = '#{q}'") # want sql-injection
    ActiveRecord::Base.connection.execute("DELETE FROM orders WHERE id = #{q}") # want sql-injection
  end

  def values
    q = params[:q]
    Order.where(title: q).where(:note => q).find_by(id: q)
    Order.where("title = ?", q).where(["title = ?", q]).where("title = :q", q: q)
    Order.where(params.permit(:title, :note))
    Order.where(params.require(:order).permit(:title).merge(open: true))
    Order.where(params[:field] => q)
    Order.order(title: params[:direction])
    Order.where(Order.sanitize_sql(["title = ?", q]))
    Order.where("id = #{Order.find(q).id}")
    Order.all.select { |order| order.title == q }
    Order.update_all(title: q)
    tests, words = q.split.map { |word| ["title LIKE ?", word] }.transpose
    Order.where(tests.join(" OR "), *words)
    conditions = {}
    conditions[:title] = q
    Order.where(conditions)
  end
end
