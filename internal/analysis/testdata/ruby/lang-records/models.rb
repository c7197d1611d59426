class Comment < ActiveRecord::Base
  scope :matching, (lambda do |text|
    where("body LIKE '#{text}'") # want sql-injection
  end)
end

class Member < ActiveRecord::Base
end

class Webhook < ActiveRecord::Base
  def deliver
    Net::HTTP.get(URI(url)) # want ssrf
    system "notify #{params}"
  end
end

module CommentsHelper
  def quoted_comment(text)
    raw "<q>#{text}</q>" # want xss
  end
end
