class FixesController < ApplicationController
  SORTS = %w[name created_at].freeze

  def index
    User.order("#{sort_column} #{sort_direction}")
    User.where("name LIKE ?", "%#{User.sanitize_sql_like(params[:q])}%")
    User.where("name LIKE '%#{User.sanitize_sql_like(params[:q])}%'") # want sql-injection
    User.where("id IN (#{params[:ids].map(&:to_i).join(',')})")
    User.where("age > #{ActiveModel::Type::Integer.new.cast(params[:age])}")
    User.order(Arel.sql(SORTS.find { |sort| sort == params[:sort] } || "id"))
    File.read(Rails.root.join("a", params[:name].gsub(/[^0-9A-Za-z]/, "_")))
    File.read(Rails.root.join("a", ActiveStorage::Filename.new(params[:name]).sanitized))
    redirect_to url_from(params[:next]) || root_path
    redirect_to URI.parse(params[:next]).request_uri # want open-redirect
  end

  def show
    render html: params[:name]
    render html: helpers.raw(params[:name]) # want xss
    send_data File.binread("exports/" + params.fetch(:name)), filename: "a" # want path-traversal
    send_data params[:svg], type: "image/svg+xml", disposition: "inline" # want xss
    Open3.capture2({ "A" => "b" }, "ls #{params[:folder]}") # want command-injection
    Open3.capture2({ "A" => params[:a] }, "ls", "-l")
    IO.copy_stream(params[:file], "uploads/#{params[:name]}") # want path-traversal
    User.lock("FOR UPDATE #{params[:wait]}") # want sql-injection
    User.upsert_all([], on_duplicate: Arel.sql(params[:rule])) # want sql-injection
    Net::HTTP.new("example.com").request(Net::HTTP::Get.new(params[:path]))
    Gem::Package::TarReader.new(params[:file]).each { |entry| File.write("out/#{entry.full_name}", entry.read) } # want zip-slip
    YAML.load(params[:text], permitted_classes: [Symbol])
    Rails.cache.fetch("a") { system("ls #{params[:folder]}") } # want command-injection
  end

  private

  def sort_column = User.column_names.include?(params[:sort]) ? params[:sort] : "name"

  def sort_direction = %w[asc desc].include?(params[:direction]) ? params[:direction] : "asc"
end
