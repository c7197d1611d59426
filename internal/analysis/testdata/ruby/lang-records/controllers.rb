class CommentsController < ActionController::Base
  def create
    @comment = Comment.new(params.require(:comment).permit(:body))
    @comment.save
    raw @comment.body # want xss
    raw @comment.created_at
    raw "<a href='/comments/#{@comment.id}'>"
  end

  def show
    comment = Comment.find(params[:id])
    raw comment.body # want xss
    raw comment.state
    Comment.where(open: true).each { |other| raw other.body } # want xss
    Comment.all.matching(params[:q])
    quoted_comment params[:quote]
  end
end

class MembersController < ActionController::Base
  def update
    member = Member.find(params[:id])
    member.update(params.require(:member).permit!) # want mass-assignment
    member.update(params.require(:member).permit(:name, :admin)) # want mass-assignment
    member.update(params.expect(member: [:name, :email]))
    fields = params[:member].to_unsafe_h.reject { |_, value| value.blank? }
    member.update(fields) # want mass-assignment
    Member.new(params[:member].permit!) # want mass-assignment
    redirect_to members_path(params.permit!)
  end
end

class WebhooksController < ActionController::Base
  def create
    Webhook.new(params.require(:webhook).permit(:url)).deliver
  end
end
