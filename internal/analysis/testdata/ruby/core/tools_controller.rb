class ToolsController < ActionController::Base
  MODES = %w[fast slow].freeze

  def run
    eval(params[:code]) # want code-injection
    instance_eval params[:code] # want code-injection
    Report.new.public_send(params[:format]) # want code-injection
    send(params[:mode]) if MODES.include?(params[:mode])
    send("export_#{params[:format]}")
    Object.const_get params[:type] # want code-injection
    eval "1 + #{params[:n].to_i}"
    eval "1 + #{Integer(params[:m])}"
  end

  def restore
    Marshal.load(Base64.decode64(cookies[:state])) # want unsafe-deserialization
    YAML.load request.raw_post # want unsafe-deserialization
    YAML.safe_load request.raw_post
    eval JSON.parse(request.body.read)["code"] # want code-injection
  end

  def search
    /#{params[:q]}/ # want regex-injection
    Regexp.new(Regexp.escape(params[:q]))
    ERB.new(params[:template]).result # want template-injection
  end
end
