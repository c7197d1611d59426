Rails.application.routes.draw do
  root "pages#home"
  get "go" => "pages#go"
  namespace :admin do
    resources :reports, only: %i[index show update] do
      get :download, on: :member
      collection { post :purge }
    end
  end
end
