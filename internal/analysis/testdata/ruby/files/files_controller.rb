class FilesController < ActionController::Base
  ROOT = "/srv/files"

  def show
    File.read(File.join(ROOT, params[:name])) # want path-traversal
    File.read(File.join(ROOT, File.basename(params[:name])))
    Rails.root.join("public", params[:name]).read # want path-traversal
    File.open("#{ROOT}/#{params[:file].original_filename}", "wb") { |f| f.write("x") } # want path-traversal
    File.read(params[:file].tempfile.path)
    FileUtils.rm_rf Rails.root.join("tmp", params[:id].to_i.to_s)
  end

  def checked
    path = File.expand_path(params[:name], ROOT)
    raise ArgumentError unless path.start_with?("#{ROOT}/")
    File.read(path)
  end

  def unpack
    Zip::File.open("upload.zip") do |zip|
      zip.each do |entry|
        File.write(File.join(ROOT, entry.name), "x") # want zip-slip
      end
    end
  end
end
