class Order < ApplicationRecord
  belongs_to :customer
  scope :titled, ->(title) { where("title = '#{title}'") } # want sql-injection
  scope :bound, ->(title) { where("title = ?", title) }

  def self.totals(column)
    connection.select_all(<<~SQL) # want sql-injection
      SELECT SUM(#{column}) FROM orders
    SQL
  end

  def self.noted(note)
    where("note = #{connection.quote(note)}")
  end
end
