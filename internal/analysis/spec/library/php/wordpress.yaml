library: wordpress
language: php
types:
  wpdb: [$wpdb, "*.$wpdb"]
sources:
  - {at: "WP_REST_Request.{get_param,get_{,query_,body_,json_,url_}params,get_body,get_header,get_headers}"}
  - {param: WP_REST_Request}
  - {at: get_query_var, weak: true}
neutral:
  - "{get_{option,site_option,transient,post*,page*,user*,the_*,term*,comment*,permalink,bloginfo,edit_*,attached_file,metadata,category*,children,avatar*,current_*,date_from_gmt},{update,add,delete}_{option,site_option,*_meta},{set,delete}_transient}"
  - "{wp_{get_*,insert_*,update_*,delete_{post,user,term,comment,attachment},set_*,cache_*,send_json*,verify_nonce,create_nonce,nonce_field,hash*,mail,enqueue_*,localize_script,handle_upload,check_filetype*,upload_dir,dropdown_*,editor,date,signon},WP_{,User_,Term_,Comment_}Query,WP_Error,WP_REST_Response}"
  - "{current_user_can,user_can,check_{ajax,admin}_referer,do_action,checked,selected,disabled,date_i18n,number_format_i18n,size_format,paginate_links,rest_ensure_response,wpdb.{insert,update,delete,replace}}"
sinks:
  - {call: ["wpdb.{query,prepare,get_{results,row,var,col}}", "*.get_{results,var,col}", dbDelta], at: arg0, rule: sql-injection}
  - {call: "{_e,_ex,wp_die}", at: arg0, rule: xss}
  - {call: wp_redirect, at: arg0, rule: open-redirect}
  - {call: ["wp_remote_{get,post,head,request,fopen}", "WP_Http.{request,get,post,head}"], at: arg0, rule: ssrf}
  - {call: "wp_{,safe_}remote_{get,post,head,request}", rule: tls-verification-off, when: {at: arg1.sslverify, is: false}}
  - {call: maybe_unserialize, at: arg0, rule: unsafe-deserialization}
  - {call: "{load_template,locate_template,get_template_part,wp_delete_file,wp_mkdir_p,$wp_filesystem.{get_contents,put_contents,delete,rmdir,mkdir}}", at: arg0, rule: path-traversal}
  - {call: "{unzip_file,$wp_filesystem.{copy,move}}", at: [arg0, arg1], rule: path-traversal}
flows:
  - {call: "{wp_unslash,stripslashes_deep,wp_normalize_path,{,un}trailingslashit,__,_x,wpautop,wptexturize,do_shortcode}", from: arg0, as: same}
  - {call: apply_filters, from: arg1, as: same}
  - {call: "{wp_parse_args,shortcode_atts}", from: [arg0, arg1], as: same}
  - {call: "{wp_parse_url,wp_list_pluck,maybe_serialize}", from: arg0}
  - {call: wpdb.esc_like, from: arg0, as: text}
  - {call: "{admin,home,site,network_admin,plugins,content,rest}_url", from: arg0, clears: [open-redirect, ssrf]}
  - {call: add_query_arg, from: args, clears: [open-redirect, ssrf], unless: {at: arg2, tainted: true}}
  - {call: "{add,remove}_query_arg", from: last, when: {at: arg1}, clears: [open-redirect, ssrf], unless: {at: arg2}}
  - {call: add_query_arg, from: arg2}
sanitizers:
  - {call: "esc_{html,attr,textarea,html__,attr__,html_x,attr_x,xml}", from: arg0, escapes: entities, as: text}
  - {call: "{esc_url,esc_js,wp_json_encode,tag_escape}", from: arg0, clears: xss}
  - {call: "{esc_url_raw,sanitize_url,sanitize_email}", from: arg0, clears: xss}
  - {call: "{sanitize_{text_field,textarea_field,user},wp_strip_all_tags,wp_trim_words,wc_clean}", from: arg0, escapes: tags, as: text}
  - {call: "{absint,wp_parse_id_list,rest_sanitize_boolean,sanitize_{key,title,title_with_dashes,title_for_query,html_class,hex_color*,file_name,sql_orderby,locale_name}}", from: arg0, clears: all}
  - {call: "{esc_sql,wp_slash,wpdb.{_real_escape,_escape,escape}}", from: arg0, escapes: quotes}
  - {call: wp_validate_redirect, from: arg0, clears: open-redirect}
  - {call: wp_basename, from: arg0, clears: path-traversal}
  - {call: wp_http_validate_url, from: arg0, clears: ssrf}
  # These leave quotes outside tags alone.
  - {call: "{wp_kses,wp_kses_{post,data,post_deep}}", from: arg0, escapes: tags}
  - {call: "wp_filter_{nohtml_,post_,}kses", from: arg0, clears: xss}
  - {call: sanitize_mime_type, from: arg0, as: text, clears: [xss, sql-injection, command-injection, header-injection]} # it keeps dots and slashes
guards:
  - {call: validate_file, at: arg0, clears: path-traversal, accepts: false}
  - {call: wp_http_validate_url, at: arg0, clears: ssrf}
  - {call: is_email, at: arg0, clears: xss}
builtins:
  - {call: "{wp_die,wp_send_json{,_success,_error}}", does: exit}
  - {call: map_deep, does: map}
entries:
  - {call: add_action, when: {at: arg0, matches: '^(wp_ajax|admin_post)_'}, handlers: arg1, path: arg0}
  - {call: register_rest_route, handlers: [arg2.callback, arg2.0.callback], path: arg1, method: [arg2.methods, arg2.0.methods], guards: [arg2.permission_callback, arg2.0.permission_callback], params: text}
  - {call: "add_{menu,options,management,theme,plugins,users,dashboard}_page", handlers: arg4, path: arg3, guards: arg2}
  - {call: add_submenu_page, handlers: arg5, path: arg4, guards: arg3}
  # Whoever may write a post chooses a shortcode's attributes.
  - {call: add_shortcode, handlers: arg1, path: arg0, method: SHORTCODE, params: text, returns: {at: return, rule: xss, confidence: medium}}
constants: {WP_REST_Server.READABLE: GET, WP_REST_Server.CREATABLE: POST, WP_REST_Server.DELETABLE: DELETE, WP_REST_Server.EDITABLE: "POST,PUT,PATCH"}
