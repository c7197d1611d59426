{{ $term }} {!! $title !!} {!! nl2br(e($term)) !!}
{!! '<b>' . $term . '</b>' !!} {{-- want xss --}}
{!! request('sort') !!} {{-- want xss --}}
@include('posts.row', ['label' => $term])
